"""Proposes facts from documents. It needs no database: the caller stores readings and candidates."""
