"""Who somebody is: identities, API keys and sign-ins."""
