"""`cmake --install` and the Debian package, used from outside the checkout."""

from install.firmware_support import CROSS, PROJECT, FirmwareTest
from kernels.test_classes import COUNTER, COUNTER_HOST
from support import ROOT, WASM2LAKSA

BUILD = WASM2LAKSA.parent


class Installed(FirmwareTest):
    def install(self) -> str:
        """Moves it afterwards, so that nothing can depend on the prefix."""
        self.succeed("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        return f"-DCMAKE_PREFIX_PATH={(self.folder / 'first').rename(self.folder / 'the prefix')}"

    def test_find_package_translates_at_build_time(self) -> None:
        self.check_firmware(self.install())
        for path in (self.folder / "the prefix/share/cmake").rglob("*.cmake"):
            self.assertNotIn(str(ROOT), path.read_text())

    def test_the_program_loads_no_library_from_the_checkout(self) -> None:
        self.install()
        self.assertNotIn(str(ROOT), self.succeed("ldd", "the prefix/bin/wasm2laksa"))

    def test_find_package_works_when_cross_compiling(self) -> None:
        self.check_firmware(self.install(), CROSS, "-GNinja", "-DCMAKE_BUILD_TYPE=MinSizeRel")

    def test_the_debian_package_holds_the_program_its_man_page_and_the_cmake_package(self) -> None:
        self.succeed("cpack", "--config", BUILD / "CPackConfig.cmake")
        (package,) = self.folder.glob("wasm2laksa_*.deb")
        self.assertIn("libglib2.0", self.succeed("dpkg-deb", "--field", package, "Depends"))
        self.succeed("dpkg-deb", "--extract", package, "root")
        self.assertNotIn(str(ROOT), self.succeed("ldd", "root/usr/bin/wasm2laksa"))
        self.assertEqual(self.read("root/usr/share/man/man1/wasm2laksa.1"), self.laksa("--man"))
        self.assertIn("Apache", self.read("root/usr/share/doc/wasm2laksa/copyright.wabt"))
        self.check_firmware(f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr", "-GNinja")

    def test_add_module_can_wrap_a_module_in_a_class(self) -> None:
        self.write(f"{PROJECT}/app.wat", COUNTER)
        self.write(f"{PROJECT}/main.cpp", COUNTER_HOST)
        self.write(
            f"{PROJECT}/CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.20)\n"
            "project(p CXX)\nfind_package(wasm2laksa)\nadd_executable(m main.cpp)\n"
            "wasm2laksa_add_module(m app.wat OPTIONS --wrap-in-class --class-name-format Counter)",
        )
        self.succeed("cmake", "-S", PROJECT, "-B", "build", self.install())
        self.succeed("cmake", "--build", "build")
        self.succeed(self.folder / "build/m")

    def test_wrong_arguments_of_add_module_are_explained(self) -> None:
        prefix = self.install()
        start = "project(p C)\nfind_package(wasm2laksa)\nwasm2laksa_add_module(m app.wat)\n"
        for arguments, words in {
            "n app.wat --fuel": "put OPTIONS before --fuel",
            "n app.wat OPTIONS -o x.c": "-o is not for OPTIONS",
            "n app.wat OPTIONS --wrap-in-class": "enable the language CXX",
            "m other/app.wasm": "has a module app already",
        }.items():
            self.write(f"{PROJECT}/CMakeLists.txt", f"{start}wasm2laksa_add_module({arguments})")
            self.assertIn(words, self.attempt("cmake", "-S", PROJECT, "-B", "build", prefix).stderr)
