"""What the console works out from the knowledge and the audit trail, apart from HTML."""
