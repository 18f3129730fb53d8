"""Python and PyPy."""

from aiassist.guard import rules
from aiassist.guard.library import Library

REEXPORTED = ("os", "_os", "sys", "_sys", "subprocess")  # modules that others import: `random._os` is `os`
NAMESPACES = ("globals()", "locals()", "vars()")

LIBRARY = Library(
    {
        rules.PROCESS: """
            os.system os.popen os.fork os.forkpty os.exec* os.spawn* os.posix_spawn* pty.spawn pty.fork
            subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen
            subprocess.getoutput subprocess.getstatusoutput _posixsubprocess.fork_exec asyncio.create_subprocess_*
            multiprocessing.Process multiprocessing.Pool multiprocessing.Manager multiprocessing.pool.Pool
            multiprocessing.get_context().Process multiprocessing.get_context().Pool
            concurrent.futures.ProcessPoolExecutor concurrent.futures.process.ProcessPoolExecutor webbrowser.open*
        """,
        rules.NETWORK: """
            socket.socket socket.socketpair socket.create_connection socket.create_server socket.fromfd
            socket.getaddrinfo socket.gethostby* socketserver.*Server asyncio.open_connection asyncio.start_server
            urllib.request.urlopen urllib.request.urlretrieve urllib.request.build_opener http.client.HTTP*Connection
            http.server.*Server ftplib.FTP* smtplib.SMTP poplib.POP3 imaplib.IMAP4 xmlrpc.client.ServerProxy
            requests.get requests.post requests.put requests.request requests.Session
        """,
        rules.NATIVE: """
            ctypes.CDLL ctypes.PyDLL ctypes.cdll.* ctypes.pydll.* ctypes.pythonapi.* ctypes.CFUNCTYPE _ctypes.dlopen
            cffi.FFI _imp.create_dynamic importlib.machinery.ExtensionFileLoader numpy.ctypeslib.load_library
        """,
        rules.INTERNALS: "*.__subclasses__ *.__globals__ *.__builtins__",
        rules.FILE: """
            open io.open io.FileIO codecs.open os.open os.remove os.unlink os.rename os.mkdir os.makedirs os.rmdir
            os.listdir os.scandir os.walk os.chmod os.symlink glob.glob shutil.copy* shutil.move shutil.rmtree
            tempfile.*Temporary* tempfile.mk*temp pathlib.Path().read_* pathlib.Path().write_* pathlib.Path().open
        """,
        rules.THREAD: """
            threading.Thread threading.Timer _thread.start_new_thread concurrent.futures.ThreadPoolExecutor
            multiprocessing.dummy.Pool multiprocessing.pool.ThreadPool
        """,
        rules.EVAL: "eval exec marshal.loads pickle.loads types.CodeType runpy.run_*",
        rules.DEEP_STACK: "threading.stack_size sys.setrecursionlimit",
        rules.SLOW_INPUT: "input",
        rules.SLOW_POP: "?.pop list().pop sorted().pop *.split().pop",
    },
    implicit=("builtins",),
    importers=("__import__", "importlib.import_module"),
    synonyms={"posix": "os", "_socket": "socket", "importlib.__import__": "__import__"},
    forwarders=("__call__",),
)
