"""The exam that a chat model must pass before its readings are acted on."""
