"""Raising one of these decides whether the operation is tried again."""


class NonRecoverableError(Exception):
    def __init__(self, *args, causes=None):
        super().__init__(*args)
        self.causes = causes or []


class RecoverableError(Exception):
    def __init__(self, message="", retry_after=None, causes=None):
        super().__init__(message)
        self.retry_after = retry_after
        self.causes = causes or []


class OperationRetry(RecoverableError):
    pass


class HttpException(NonRecoverableError):
    def __init__(self, url, code, message, causes=None):
        super().__init__("{} ({}): {}".format(code, url, message), causes=causes)
        self.url, self.code, self.message = url, code, message


class CommandExecutionError(RuntimeError):
    def __init__(self, command, error=None):
        super().__init__("{} could not be run: {}".format(command, error))
        self.command, self.error = command, error


class CommandExecutionException(Exception):
    def __init__(self, command, error, output, code):
        super().__init__("{} exited with {}: {}".format(command, code, error or output))
        self.command, self.error, self.output, self.code = command, error, output, code


class TimeoutException(Exception):
    pass
