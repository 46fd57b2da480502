"""An OpenID Connect provider on loopback: discovery, the code flow with PKCE, RS256 ID tokens and UserInfo."""

import base64
import hashlib
import secrets
import time
from urllib.parse import urlencode

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.loopback import Loopback

CLIENT, SECRET = "proviso-console", "made-up-secret"


def new_key():
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


class IdentityProvider(Loopback):
    """Signs in whoever `account` describes, without asking."""

    def __init__(self):
        routes = {
            "/.well-known/openid-configuration": self._discovery,
            "/keys": self._keys,
            "/authorize": self._authorize,
            "/token": self._token,
            "/userinfo": self._userinfo,
        }
        super().__init__(routes.items())
        self._key, self._codes = new_key(), {}
        self.expect("nobody")

    def expect(self, person, *groups, key=None, only_in_userinfo=(), **claims):
        self.account = {"sub": person, "email": f"{person}@example.org", "email_verified": True, "groups": groups}
        self.account |= claims
        self._signing_key, self._only_in_userinfo = key or self._key, only_in_userinfo

    def variables(self, console_url):
        return {
            "PROVISO_CONSOLE_URL": console_url,
            "PROVISO_OIDC_ISSUER": self.url,
            "PROVISO_OIDC_CLIENT_ID": CLIENT,
            "PROVISO_OIDC_CLIENT_SECRET": SECRET,
            "PROVISO_CONSOLE_AUDITORS": "Internal Audit, Compliance",
            "PROVISO_CONSOLE_REVIEWERS": "Owners",
            "PROVISO_CONSOLE_DESK": "Support",
            "PROVISO_CONSOLE_ADMINS": "Platform",
            "PROVISO_CONSOLE_UNRESTRICTED": "Investigators",
        }

    def _discovery(self, call):
        return {
            "issuer": self.url,
            "authorization_endpoint": f"{self.url}/authorize",
            "token_endpoint": f"{self.url}/token",
            "userinfo_endpoint": f"{self.url}/userinfo",
            "jwks_uri": f"{self.url}/keys",
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["RS256"],
        }

    def _keys(self, call):
        return {"keys": [jwt.algorithms.RSAAlgorithm.to_jwk(self._key.public_key(), as_dict=True) | {"kid": "one"}]}

    def _authorize(self, call):
        asked, code = call.query, secrets.token_urlsafe()
        wanted = {"client_id": CLIENT, "response_type": "code", "code_challenge_method": "S256"}
        if not wanted.items() <= asked.items() or "openid" not in asked["scope"].split():
            return 400, {"error": "invalid_request"}, {}
        self._codes[code] = asked
        return 302, b"", {"location": f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"}

    def _token(self, call):
        if call.headers.get("authorization") != f"Basic {base64.b64encode(f'{CLIENT}:{SECRET}'.encode()).decode()}":
            return 401, {"error": "invalid_client"}, {}
        asked = self._codes.pop(call.form["code"], {})
        challenge = base64.urlsafe_b64encode(hashlib.sha256(call.form["code_verifier"].encode()).digest())
        given = {"code_challenge": challenge.decode().rstrip("="), "redirect_uri": call.form["redirect_uri"]}
        if not given.items() <= asked.items():
            return 400, {"error": "invalid_grant"}, {}
        now = int(time.time())
        claims = {"iss": self.url, "aud": CLIENT, "iat": now, "exp": now + 300, "nonce": asked["nonce"]}
        claims |= {name: value for name, value in self.account.items() if name not in self._only_in_userinfo}
        id_token = jwt.encode(claims, self._signing_key, "RS256", {"kid": "one"})
        return {"access_token": "made-up-token", "token_type": "Bearer", "expires_in": 300, "id_token": id_token}

    def _userinfo(self, call):
        return self.account if call.headers.get("authorization") == "Bearer made-up-token" else (401, {}, {})
