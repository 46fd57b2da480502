"""The `vulnerabilities` pack: NVD's feeds, the inventory, and which applications are exposed."""
