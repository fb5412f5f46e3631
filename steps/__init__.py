"""The sentences that features may use, bound to the library's public API."""
