"""Runs the Windows archive under Wine, beside the Linux one, outside the checkout.

usage: windows.py LINUX.tar.gz WINDOWS.zip [TEST...]
needs: wine and mingw-w64. The test of sound downloads the default voice, unless MATHLIFT_CACHE holds it.
"""

import contextlib
import http.server
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import urllib.request
from pathlib import Path

SCRATCH = Path(tempfile.mkdtemp())
ENVIRONMENT = os.environ | {"WINEPREFIX": str(SCRATCH / "wine"), "WINEDEBUG": "-all"}
TEXT_ENDINGS = {".xml", ".html", ".tex", ".md", ".py", ".brf", ".pef", ".smil", ".ncx"}
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": ENVIRONMENT}
SETTINGS = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Internet Settings"
# Rust needs this one function, which Windows 10 has and Wine 8 lacks.
RANDOM_BYTES = """
int SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
"""


def setUpModule():
    global LINUX, WINDOWS, SAMPLE
    for archive in ARCHIVES:
        shutil.unpack_archive(archive, SCRATCH)
    LINUX, WINDOWS = next(SCRATCH.glob("*-linux/mathlift")), next(SCRATCH.glob("*-windows/mathlift.exe"))
    SAMPLE = LINUX.parent / "samples/squares.pdf"
    (SCRATCH / "wine").mkdir()
    subprocess.run(["wineserver", "--persistent"], env=ENVIRONMENT, check=True)
    subprocess.run(["wine", "wineboot", "--init"], env=ENVIRONMENT, stderr=subprocess.DEVNULL, check=True)
    if not (library := SCRATCH / "wine/drive_c/windows/system32/bcryptprimitives.dll").exists():
        compiler = ["x86_64-w64-mingw32-gcc", "-shared", "-o", library, "-x", "c", "-", "-ladvapi32"]
        subprocess.run(compiler, input=RANDOM_BYTES, text=True, check=True)


def tearDownModule():
    subprocess.run(["wineserver", "--kill"], env=ENVIRONMENT, check=False)
    shutil.rmtree(SCRATCH, ignore_errors=True)


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


def soon(condition):
    for _ in range(300):
        if found := condition():
            return found
        time.sleep(0.2)
    raise AssertionError("it did not happen within a minute")


def ask(address, question):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return json.load(opener.open(address + "ask", json.dumps(question | {"page": 0}).encode()))


class Windows(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(dir=SCRATCH))
        (self.folder / "a.md").write_text("The area is $x^2$.\n")

    def wine(self, *arguments, status=0, **settings):
        done = subprocess.run(
            ["wine", *arguments], cwd=self.folder, env=ENVIRONMENT | settings, capture_output=True, text=True
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout + done.stderr

    def mathlift(self, *arguments, **settings):
        return self.wine(WINDOWS, *arguments, **settings)

    @contextlib.contextmanager
    def running(self, *arguments):
        with subprocess.Popen(["wine", *arguments], cwd=self.folder, **PIPES) as process:
            try:
                yield process
            finally:
                process.kill()

    def register(self, key, name, value, kind="REG_SZ"):
        self.wine("reg", "add", key, *(["/v", name] if name else ["/ve"]), "/t", kind, "/d", value, "/f")

    def test_the_main_job_gives_the_same_text_as_on_linux(self):
        shutil.copy(SAMPLE, self.folder)
        job = ["convert", "squares.pdf", "--to", "all", "--no-audio", "--out"]
        subprocess.run([LINUX, *job, "linux"], cwd=self.folder, stdout=subprocess.DEVNULL, check=True)
        self.mathlift(*job, "windows")
        linux, windows = (
            {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}
            for out in (self.folder / "linux", self.folder / "windows")
        )
        self.assertEqual(linux.keys(), windows.keys())
        texts = [name for name in linux if name.suffix in TEXT_ENDINGS]
        self.assertGreater(len(texts), 8)
        self.assertEqual([name for name in texts if linux[name] != windows[name]], [])

    def test_wildcards_are_expanded(self):
        (self.folder / "b.md").write_text("Then $y$.\n")
        self.mathlift("convert", "*.md", "--to", "tex")
        self.assertEqual(sorted(path.name for path in self.folder.glob("*.tex")), ["a.tex", "b.tex"])

    def test_a_file_that_another_program_has_open_is_named_and_kept(self):
        self.mathlift("convert", "a.md", "--to", "html")
        before = (self.folder / "a.html").read_bytes()
        (self.folder / "a.md").write_text("Another text.\n")
        (self.folder / "hold.bat").write_text("@echo held\r\n@pause\r\n")
        with self.running("cmd", "/c", "hold.bat 2>>a.html") as holder:
            holder.stdout.readline()
            said = self.mathlift("convert", "a.md", "--to", "html,tex", "--force", status=1)
        self.assertIn("a.html is open in another program", said)
        self.assertEqual((self.folder / "a.html").read_bytes(), before)
        self.assertTrue((self.folder / "a.tex").exists())

    def test_long_paths_work_and_their_prefix_is_never_shown(self):
        deep = Path(*["a folder with a long name " + "x" * 40] * 5)
        (self.folder / "in" / deep).mkdir(parents=True)
        (self.folder / "in" / deep / "a.brf").write_text(",! >EA IS _% X^2 _:4\r\n")
        (self.folder / "in" / deep / "bad.pdf").write_text("%PDF-1.4 nothing")
        shutil.copy(SAMPLE, self.folder / "in" / deep)
        verbatim = "\\\\?\\" + on_windows(self.folder / "in")
        said = self.mathlift("batch", verbatim, "out", "--typed", "--to", "xml,html", status=1)
        self.assertTrue((self.folder / "out" / deep / "a.html").exists())
        saved = (self.folder / "out" / deep / "squares.xml").read_text()
        self.assertIn(f'"{"../" * 6}in/{deep}/squares.pdf"', saved)
        report = (self.folder / "out/mathlift-report.json").read_text()
        self.assertNotIn("?\\", said + report + saved)
        self.assertNotIn("Z:", report + saved)
        self.assertIn(f"mathlift review {on_windows(self.folder / 'out')}\n", said)

    def test_the_names_of_devices_are_refused(self):
        for name in ("con", "NUL.x", "a|b"):
            self.assertIn("Windows allows none", self.mathlift("convert", "a.md", "--join", name, status=2))

    def test_an_edit_survives_a_kill_and_a_line_that_it_cut_short(self):
        self.mathlift("convert", "a.md", "--to", "xml")
        for word in ("First", "Second"):
            with self.running(WINDOWS, "review", "a.xml", "--no-browser") as server:
                address = server.stdout.readline().split()[-1]
                block = ask(address, {"ask": "view"})["blocks"][0]
                change = {"edit": "text", "text": f"{block['runs'][0]['source']} {word}."}
                ask(address, {"ask": "edit", "spot": block["spot"], "change": change})
                self.wine("taskkill", "/f", "/im", "mathlift.exe")
            with (self.folder / "a.xml.changes").open("a") as changes:
                changes.write('{"change":[{"cut')
        self.mathlift("convert", "a.xml", "--to", "tex")
        self.assertIn("First. Second.", (self.folder / "a.tex").read_text())

    def test_a_worker_ends_with_the_program_that_started_it(self):
        def count():
            pattern = f"{SCRATCH.name}.*mathlift.exe (convert|work)"
            return int(subprocess.run(["pgrep", "--count", "--full", pattern], **PIPES, check=False).stdout)

        for number in range(40):
            shutil.copy(SAMPLE, self.folder / f"{number}.pdf")
        with self.running(WINDOWS, "convert", "*.pdf"):
            # Wine leaves a process hanging if its parent is killed while starting it.
            soon(lambda: count() == 2 and any(self.folder.glob("*.html")))
        soon(lambda: count() == 0)
        self.assertLess(len(list(self.folder.glob("*.html"))), 40)

    def test_the_browser_is_opened_at_the_address(self):
        (self.folder / "browser.bat").write_text(f"@echo %1 >{on_windows(self.folder / 'opened.txt')}\r\n")
        self.register(r"HKCR\http\shell\open\command", "", f"cmd.exe /c {on_windows(self.folder / 'browser.bat')} %1")
        with self.running(WINDOWS, "review", "--out", ".") as server:
            address, opened = server.stdout.readline().split()[-1], self.folder / "opened.txt"
            self.assertEqual(soon(lambda: opened.exists() and opened.read_text().strip()), address)

    def test_sound_goes_to_the_player(self):
        cache = os.environ.get("MATHLIFT_CACHE", SCRATCH / "cache")
        (self.folder / "player.bat").write_text("@copy %1 heard.wav\r\n")
        player = on_windows(self.folder / "player.bat")
        self.mathlift("speak", "--tex", "x", "--player", player, MATHLIFT_CACHE=on_windows(cache))
        self.assertEqual((self.folder / "heard.wav").read_bytes()[:4], b"RIFF")

    def test_the_proxy_of_the_system_is_used(self):
        asked = []

        class Proxy(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                asked.append(self.path)
                self.send_error(404)

            def log_message(self, *_):
                pass

        with http.server.HTTPServer(("127.0.0.1", 0), Proxy) as proxy:
            threading.Thread(target=proxy.serve_forever, daemon=True).start()
            place = f"127.0.0.1:{proxy.server_port}"
            self.register(SETTINGS, "ProxyServer", place)
            self.register(SETTINGS, "ProxyEnable", "1", "REG_DWORD")
            self.addCleanup(self.register, SETTINGS, "ProxyEnable", "0", "REG_DWORD")
            self.mathlift("speak", "--tex", "x", status=1, HF_ENDPOINT=f"http://{place}", MATHLIFT_CACHE="cache")
            proxy.shutdown()
        # Only a proxy is asked for a whole address.
        self.assertTrue(asked[0].startswith("http://"), asked)


if __name__ == "__main__":
    ARCHIVES = sys.argv[1:3]
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
