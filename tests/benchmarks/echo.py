"""The yardstick: a Channels consumer that only echoes, with no layer and no visit to the sync thread."""

import socket
import sys

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from tests.support.editions import ROOT
from tests.support.environment import clean_environment
from tests.support.process import HOST, Service


class Echo(AsyncWebsocketConsumer):
    async def dispatch(self, message):
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data=None, bytes_data=None):
        await self.send(text_data)


class EchoServer(Service):
    def launch(self):
        command = [sys.executable, "-m", "tests.benchmarks.echo", self.port]
        self.spawn(command, env=clean_environment() | {"PYTHONPATH": str(ROOT)})

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


if __name__ == "__main__":
    from daphne.server import Server

    settings.configure()
    Server(Echo.as_asgi(), endpoints=[f"tcp:port={sys.argv[1]}:interface={HOST}"]).run()
