import random
import string
import tempfile
import traceback


def id_generator(size=6, chars=string.ascii_uppercase + string.digits):
    source = random.SystemRandom()
    return "".join(source.choice(chars) for _ in range(size))


def get_exec_tempdir():
    return tempfile.gettempdir()


def create_temp_folder():
    return tempfile.mkdtemp()


def exception_to_error_cause(exception, tb):
    lines = traceback.format_exception(type(exception), exception, tb)
    return {"type": type(exception).__name__, "message": str(exception), "traceback": "".join(lines)}
