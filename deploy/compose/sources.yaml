# Add further sources as in docs/sources.md, with their secrets in proviso.env.
sources:
  docs: {type: folder, path: /knowledge}
