from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from game.store.scratch import ScratchFile


class UnnamedFileHandler(FileUploadHandler):
    def new_file(self, *args: Any, **options: Any) -> None:
        super().new_file(*args, **options)
        self.file = ScratchFile()  # Django closes it by this name if the upload is cut short.

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size, self.charset)

    def upload_interrupted(self) -> None:
        if hasattr(self, "file"):
            self.file.close()
