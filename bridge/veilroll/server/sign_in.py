"""Whom a hello speaks for."""

from veilroll.errors import Refusal
from veilroll.messages.requests import Hello
from veilroll.store.credentials import HOST, HOST_TABLE, Credential, Credentials, digest
from veilroll.table.members import new_grant

_NOT_THE_HOSTS = (
    "That host's link is used up, or from before the bridge started. Run `veilroll host`."
)


class Keys:
    """The host's tokens are only in memory, so they end with the bridge, and are in no backup."""

    def __init__(self, credentials: Credentials, hosts: set[bytes]) -> None:
        self._credentials = credentials
        self._hosts = hosts

    def find(self, hello: Hello) -> Credential:
        """Raises `Refusal` if it is no one's."""
        if hello.host:
            return self._of_host(hello)
        if hello.code and not hello.token:
            found = self._credentials.find(hello.code, single_use=True)
            message = "That link is used up or has expired. Make a new one."
        else:
            found = self._credentials.find(hello.token or "", single_use=False)
            message = "This bridge does not know that sign-in (`token`)."
            if found is None and self._credentials.has_ended(hello.token or ""):
                message = "That sign-in (`token`) has been revoked or signed out."
        if found is None or found.table == HOST_TABLE:
            raise Refusal("unauthorized", message)
        if hello.as_ and (found.who.role != "gm" or not hello.token):
            raise Refusal("unauthorized", "`as` needs a GM's token.", "as")
        if hello.as_ and hello.exchange:
            raise Refusal("invalid", "`as` and `exchange` do not go together.", "exchange")
        return found

    def new_host_token(self) -> str:
        self._hosts.add(digest(token := new_grant(HOST).secret))
        return token

    def end(self, hashed: bytes) -> None:
        if hashed in self._hosts:
            self._hosts.remove(hashed)
        else:
            self._credentials.end(hashed)

    def _of_host(self, hello: Hello) -> Credential:
        if hello.as_ or hello.exchange or hello.foundry:
            raise Refusal("invalid", "`host` goes with a `code` or a `token` alone.", "host")
        if hello.token and (hashed := digest(hello.token)) in self._hosts:
            return Credential(HOST_TABLE, HOST, hashed)
        found = None if hello.token else self._credentials.find(hello.code or "", single_use=True)
        if found is None or found.table != HOST_TABLE:
            raise Refusal("unauthorized", _NOT_THE_HOSTS)
        return found
