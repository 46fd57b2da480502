"""`proviso serve` and `proviso worker`: the front ends and the queues, put together."""
