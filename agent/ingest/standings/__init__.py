"""Works out when each document is in force, and for whom."""
