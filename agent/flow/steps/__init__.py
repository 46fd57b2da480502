"""The steps of the flow. Each holds its input, and the return type of its `run` names the steps that may follow."""
