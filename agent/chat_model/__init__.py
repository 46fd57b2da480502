"""The optional chat model: what it is asked, and how little of its reply is taken on trust."""
