import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import urlencode

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.test import Client

from classroom import mail_server
from classroom.mail_server import MailServer
from classroom.people.mail import delivery
from classroom.problems import SetupProblem
from tests.people.post import SENDER, SITE, PostOffice, link_in
from tests.servers import Server, wait_until
from tests.web import fetch


@pytest.fixture
def read(monkeypatch):
    def configured(url, site=SITE):
        monkeypatch.setenv("TALLYHAND_MAIL_URL", url)
        return mail_server.configured(site)

    return configured


@pytest.mark.parametrize(
    ("url", "parts"),
    [
        ("smtp://relay.test?from=a+b@s.test", ("smtp", "relay.test", 25, "", "", "a+b@s.test")),
        ("smtp://[::1]:26/?from=a%40s.test", ("smtp", "::1", 26, "", "", "a@s.test")),
        (
            " smtp+starttls://me%40s.test:a%2Fb@m.test ",
            ("smtp+starttls", "m.test", 587, "me@s.test", "a/b", "me@s.test"),
        ),
        ("smtps://me:pw@m.test?from=a@s.test", ("smtps", "m.test", 465, "me", "pw", "a@s.test")),
    ],
)
def test_the_setting_is_read(read, url, parts):
    assert read(url) == MailServer(*parts)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("m.test", "should look like"),
        ("https://me:secret@m.test?from=a@s.test", "should look like"),
        ("smtps://me:sec/ret@m.test?from=a@s.test", "should look like"),
        ("smtps://me:secret@m.test:port?from=a@s.test", "should look like"),
        ("smtps://me:secret@m..test?from=a@s.test", "should look like"),
        ("smtps://me:secret@m.test?tls=1", "should look like"),
        ("smtps://me:secret@m.test", "address to send from"),
        ("smtps://m.test?from=a@s.test%0ABcc:b@s.test", "address to send from"),
        ("smtps://me@m.test?from=a@s.test", "both a user and a password"),
        ("smtps://me:secret%C3%A9@m.test?from=a@s.test", "ASCII"),
        ("smtp://me:secret@m.test?from=a@s.test", "unencrypted"),
    ],
)
def test_a_bad_setting_is_refused_without_its_password(read, url, cause):
    with pytest.raises(SetupProblem, match=cause) as refusal:
        read(url)
    assert "secret" not in str(refusal.value)


def test_email_needs_a_public_address(read):
    assert read("", site="") is None
    with pytest.raises(SetupProblem, match="needs TALLYHAND_PUBLIC_URL"):
        read("smtp://relay.test?from=a@s.test", site="")


@pytest.fixture
def certificate(tmp_path):
    """The path of a key with its self-signed certificate for this computer."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=mail.test")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "mail.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + signed.public_bytes(pem))
    return path


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize(
    ("scheme", "option"), [("smtp+starttls", "tls_context"), ("smtps", "ssl_context")]
)
def test_sending_over_tls_with_a_password(
    read, certificate, scheme, option, monkeypatch, settings, teacher
):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)

    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=given.password == b"a/b", handled=False)

    with PostOffice(**{option: context}, authenticator=check, auth_require_tls=False) as office:
        right, wrong = (
            read(f"{scheme}://me:{password}@127.0.0.1:{office.port}?from={SENDER}")
            for password in ("a%2Fb", "wrong")
        )
        assert "certificate verify failed" in delivery.connection_problem(right)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert delivery.connection_problem(wrong).startswith("535")
        settings.MAIL_SERVER = right
        Client().post("/login/forgotten/", {"email": teacher.email})
        assert [letter["To"] for letter in office.collect()] == [teacher.email]


def test_a_server_without_tls_is_never_given_the_password(read):
    with PostOffice() as office:
        server = read(f"smtp+starttls://me:pw@127.0.0.1:{office.port}?from={SENDER}")
        assert "STARTTLS extension not supported" in delivery.connection_problem(server)


@pytest.mark.slow
def test_the_real_worker_sends_a_link_that_is_in_no_log_or_file(tmp_path):
    office, site = PostOffice(), "http://maths.school.test"
    mail_url = f"smtp://127.0.0.1:{office.port}?from={SENDER}"
    env = {"TALLYHAND_PUBLIC_URL": site, "TALLYHAND_MAIL_URL": mail_url}
    with Server(tmp_path, env=env) as server, office:
        assert "TALLYHAND_MAIL_URL, so email will wait: Connection refused" in server.output
        server.shell(
            "User.objects.create(role='administrator', given_name='Ada', email='ada@s.test',"
            " district=District.objects.create(name='Hill'))"
        )
        csrf = "a" * 32
        headers = {
            "Cookie": f"csrftoken={csrf}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        body = urlencode({"email": "ada@s.test", "csrfmiddlewaretoken": csrf})
        assert fetch(server, "/login/forgotten/", headers, method="POST", body=body).status == 302
        (letter,) = wait_until(lambda: office.letters, "the email")
        path = link_in(letter).removeprefix(site)
        assert fetch(server, path).status == 200
    token = path.split("/")[2].encode()
    files = [each for each in tmp_path.rglob("*") if each.is_file()]
    assert {"serve.log", "queue.sqlite3", "tallyhand.sqlite3"} <= {each.name for each in files}
    assert [each for each in files if token in each.read_bytes()] == []
