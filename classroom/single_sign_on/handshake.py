"""The trip to a provider and back. Only this module knows django-allauth.

allauth speaks the protocol: state, PKCE, the code's exchange and the ID token's checks. It is
stopped before it would sign in, sign up or store anything, so its own tables stay empty.
"""

import logging
import secrets
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, NoReturn

import requests
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base import AuthError, AuthProcess, ProviderException
from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from classroom.people.links import public_link
from classroom.single_sign_on.accounts import Account, Claims, account_of
from classroom.single_sign_on.models import SUBJECT_LENGTH
from classroom.single_sign_on.providers import MICROSOFT, OTHER, Provider, is_private_channel
from classroom.single_sign_on.refusals import Reason, Refused
from classroom.single_sign_on.trips import Trip

logger = logging.getLogger(__name__)

# Starts a member of staff's `state`, so that a forgotten trip still ends on the right page.
STAFF_MARK = "staff."
# The standard's own codes: all that is logged of a provider's answer, which may hold a token.
ERROR_CODES = (
    "invalid_client",
    "unauthorized_client",
    "invalid_grant",
    "invalid_scope",
    "invalid_request",
    "temporarily_unavailable",
    "server_error",
    "Invalid id_token",
)


@dataclass(frozen=True)
class Return:
    trip: Trip
    account: Account | None = None
    reason: Reason = Reason.UNAVAILABLE  # why there is no account


def leave(request: HttpRequest, provider: Provider, trip: Trip) -> HttpResponse:
    client = _Client(request, provider)
    try:
        nonce = secrets.token_urlsafe()
        response: HttpResponse = client.redirect(
            request,
            AuthProcess.LOGIN,
            data=asdict(trip),
            nonce=nonce,
            auth_params={"prompt": _prompt(provider, client.protocol), "nonce": nonce},
        )
    except (requests.RequestException, ProviderException) as error:
        _log(provider, error)
        raise Refused(Reason.UNAVAILABLE) from None
    return response


def come_back(request: HttpRequest, provider: Provider) -> Return:
    try:
        _Callback.adapter_view(_Client(request, provider).protocol)(request)
    except _Stop as stop:
        return stop.outcome
    raise AssertionError("SOCIALACCOUNT_ADAPTER should have stopped allauth.")


def _prompt(provider: Provider, protocol: "_Protocol") -> str:
    """Any device may be shared, so the provider must never just take the last child's account."""
    offered = protocol.openid_config.get("prompt_values_supported") or ()
    return "select_account" if provider.slug != OTHER or "select_account" in offered else "login"


class _Stop(Exception):
    def __init__(self, outcome: Return) -> None:
        self.outcome = outcome


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    """allauth has two ways out of a callback, and here both lead back to `come_back`."""

    def generate_state_param(self, state: dict[str, Any]) -> str:
        return ("" if state["data"]["for_child"] else STAFF_MARK) + secrets.token_urlsafe()

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> NoReturn:
        state = sociallogin.state
        claims = _claims(sociallogin.account.extra_data, state["nonce"])
        raise _Stop(Return(Trip(**state["data"]), account_of(sociallogin.provider.ours, claims)))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: "_Client",
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> NoReturn:
        state = (extra_context or {}).get("state")
        if state is None:
            for_child = not request.GET.get("state", "").startswith(STAFF_MARK)
            raise _Stop(Return(Trip(for_child), reason=Reason.EXPIRED))
        if error == AuthError.CANCELLED:
            raise _Stop(Return(Trip(**state["data"]), reason=Reason.CANCELLED))
        _log(provider.ours, exception or request.GET.get("error", ""))
        raise _Stop(Return(Trip(**state["data"])))


class _Client(OpenIDConnectProvider):  # type: ignore[misc]
    def __init__(self, request: HttpRequest, ours: Provider) -> None:
        scope = ["openid", "email", *(["profile"] if ours.slug == MICROSOFT else [])]
        app = SocialApp(
            provider=self.id,
            provider_id=ours.slug,
            name=ours.name,
            client_id=ours.client_id,
            secret=ours.client_secret,
            settings={"server_url": ours.issuer, "scope": scope, "oauth_pkce_enabled": True},
        )
        super().__init__(request, app)
        self.ours = ours
        self.protocol = _Protocol(request, self)

    def get_oauth2_adapter(self, request: HttpRequest) -> "_Protocol":
        return self.protocol

    def extract_uid(self, data: dict[str, Claims]) -> str:
        subject = data.get("id_token", {}).get("sub")
        if not (
            isinstance(subject, str)
            and subject.isprintable()
            and 0 < len(subject) <= SUBJECT_LENGTH
        ):
            raise ProviderException("it sent no ID token with a subject")
        return subject[:1]  # allauth has a lower limit, and nothing to look up


class _Protocol(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    def __init__(self, request: HttpRequest, client: _Client) -> None:
        super().__init__(request, client.ours.slug)
        self.client = client

    def get_provider(self) -> _Client:
        return self.client

    def get_callback_url(self, request: HttpRequest, app: object) -> str:
        return public_link(request, reverse("single_sign_on:callback", args=[self.provider_id]))

    @cached_property
    def openid_config(self) -> dict[str, Any]:
        if not connection.in_atomic_block:
            connection.close()  # a class waiting on a slow provider would use up the moves' pool
        try:
            config: dict[str, Any] = super().openid_config
            issuer = config["issuer"].rstrip("/")
            addresses = [config["authorization_endpoint"], config["token_endpoint"]]
            addresses += [config["jwks_uri"], config.get("userinfo_endpoint", issuer)]
            is_private = all(map(is_private_channel, addresses))
        except (AttributeError, KeyError, TypeError):
            raise ProviderException("its discovery document is incomplete") from None
        if issuer != self.client.ours.issuer:
            raise ProviderException(f"it calls itself {issuer!r}, not the issuer that is set")
        # An ID token is believed because it came straight from the provider, over TLS.
        if not is_private:
            raise ProviderException("its discovery document names an address without HTTPS")
        # Google and Microsoft put everything in the ID token. Others needn't.
        wanted = self.provider_id == OTHER and "userinfo_endpoint" in config
        self.client.app.settings["fetch_userinfo"] = wanted
        return config


class _Callback(OAuth2CallbackView):  # type: ignore[misc]
    """allauth lets some of a provider's faults escape, and with them whose trip it was."""

    state: dict[str, Any] | None = None

    def _get_state(self, request: HttpRequest, provider: _Client) -> tuple[Any, Any]:
        self.state, response = super()._get_state(request, provider)
        return self.state, response

    def dispatch(self, request: HttpRequest) -> None:
        try:
            super().dispatch(request)
        except (requests.RequestException, ProviderException, KeyError, ValueError) as error:
            Adapter().on_authentication_error(
                request, self.adapter.client, exception=error, extra_context={"state": self.state}
            )


def _claims(answers: dict[str, Claims], nonce: str) -> Claims:
    token, profile = answers["id_token"], answers.get("userinfo", {})
    if token.get("nonce") != nonce:
        raise ProviderException("its ID token was for another sign-in")
    if "email" in token or profile.get("sub") != token["sub"]:
        return token
    return {**token, **{name: profile.get(name) for name in ("email", "email_verified")}}


def _log(provider: Provider, fault: Exception | str) -> None:
    if isinstance(fault, ProviderException):
        cause = str(fault)
    elif isinstance(fault, requests.RequestException):
        cause = f"it gave no usable answer ({type(fault).__name__})"
    else:
        code = next((code for code in ERROR_CODES if code in str(fault)), "an unexpected answer")
        cause = f"it ended with {code}"
    logger.warning("Single sign-on with %s failed: %s.", provider.name, cause)
