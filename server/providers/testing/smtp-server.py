"""Debian's aiosmtpd on a free port of loopback. Prints the port, then each mail as Python reads it, as JSON lines."""

import asyncio
import email
import email.policy
import json
import logging
import ssl
import sys

from aiosmtpd.smtp import SMTP, AuthResult

REFUSALS = {"nobody": "550 5.1.1 No such user", "later": "451 4.7.1 Greylisted"}
certificate, key, password = sys.argv[1:]


class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        refusal = REFUSALS.get(address.split("@")[0])
        if not refusal:
            envelope.rcpt_tos.append(address)
        return refusal or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        files = {part.get_filename(): part.get_payload(decode=True).hex() for part in mail.iter_attachments()}
        text = mail.get_body().get_content().replace("\r\n", "\n").strip()
        read = {"to": envelope.rcpt_tos, "from": mail["from"], "subject": mail["subject"], "text": text, "files": files}
        print(json.dumps(read), flush=True)
        return "250 OK"


def authenticate(server, session, envelope, mechanism, login):
    return AuthResult(success=login.password == password.encode(), handled=False)


def session():
    # The whole connection is encrypted, which aiosmtpd does not notice.
    return SMTP(Handler(), hostname="localhost", authenticator=authenticate, auth_required=True, auth_require_tls=False)


async def serve():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate, key)
    server = await asyncio.get_running_loop().create_server(session, "127.0.0.1", 0, ssl=context)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


logging.disable()
asyncio.run(serve())
