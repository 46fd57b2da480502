"""Microsoft Graph and SharePoint's own API, as the app that sources.yaml names."""

import base64
import time
import uuid
from contextlib import ExitStack
from urllib.parse import quote

import jwt
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from agent.documents.report import BadFile
from agent.domain.sources import Denied, SourceDown
from connectors.http import Shape
from connectors.microsoft import Login
from connectors.microsoft_graph import GRAPH, GraphClient
from connectors.sources.client import MAX_PAGES, SourceClient
from connectors.sources.declarations import DeclaredSharePoint, secret

_ASSERTION_SECONDS = 300


def segment(name: str) -> str:
    return quote(name, safe="!,@")


class SharePointApi(GraphClient):
    def __init__(self, declared: DeclaredSharePoint, resources: ExitStack) -> None:
        def client(service: str, resource: str) -> SourceClient:
            login = Login(declared.login_url, declared.tenant, declared.app_id, resource, self._credential)
            return SourceClient(service, resource, login.authorization, resources)

        self._declared, self._graph = declared, client(GRAPH, str(declared.graph_url))
        self._site_url = str(declared.site).partition("?")[0].rstrip("/")
        self._sharepoint = client("SharePoint", self._site_url.removesuffix((declared.site.path or "").rstrip("/")))
        super().__init__(declared.graph_url, self._graph.json, BadFile, MAX_PAGES)

    def download(self, path: str) -> bytes:
        return self._graph.get(self.url(path), may_leave=True).data

    def of_site(self, path: str, shape: type[Shape]) -> Shape:
        if not self._declared.certificate_env:
            raise Denied("SharePoint lists its own groups only to an app with a certificate")
        return self._sharepoint.json(self._site_url + path, shape, {"accept": "application/json;odata=nometadata"})

    def _credential(self, token_url: str) -> dict[str, str]:
        if variable := self._declared.certificate_env:
            return {
                "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
                "client_assertion": _assertion(variable, self._declared.app_id, token_url),
            }
        return {"client_secret": secret(self._declared.secret_env or "")}


def _assertion(variable: str, app_id: str, token_url: str) -> str:
    pem = secret(variable).encode()
    try:
        certificate, key = x509.load_pem_x509_certificate(pem), serialization.load_pem_private_key(pem, None)
    except (ValueError, TypeError):
        key = None
    if not isinstance(key, rsa.RSAPrivateKey):
        raise SourceDown(f"{variable} must hold a certificate and its unencrypted RSA key, both as PEM")
    now, thumbprint = int(time.time()), base64.urlsafe_b64encode(certificate.fingerprint(hashes.SHA256()))
    claims = {"aud": token_url, "iss": app_id, "sub": app_id, "jti": str(uuid.uuid4())}
    times = {"iat": now, "nbf": now, "exp": now + _ASSERTION_SECONDS}
    return jwt.encode(claims | times, key, "PS256", {"x5t#S256": thumbprint.decode().rstrip("=")})
