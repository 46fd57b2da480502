"""From a source's files to a published generation of knowledge."""
