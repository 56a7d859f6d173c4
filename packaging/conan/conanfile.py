"""A Conan 2 recipe for the checkout that it lies in: conan create packaging/conan -s compiler.cppstd=20"""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, rmdir


class Twixt(ConanFile):
    name = "twixt"
    description = "Tweens, keyframes, springs and timelines for C++20"
    license = ("MIT", "Unicode-DFS-2015")
    topics = ("animation", "tween", "easing", "gamedev")
    package_type = "library"
    settings = "os", "arch", "compiler", "build_type"
    options = {"shared": [True, False], "fPIC": [True, False], "with_io": [True, False]}
    default_options = {"shared": False, "fPIC": True, "with_io": False}
    implements = ["auto_shared_fpic"]

    @property
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parents[1]

    def set_version(self) -> None:
        project = (self._checkout / "CMakeLists.txt").read_text(encoding="utf-8")
        self.version = re.findall(r"project\(twixt VERSION ([\d.]+)", project)[0]

    def export_sources(self) -> None:
        for name in ("CMakeLists.txt", "LICENSE*"):
            copy(self, name, self._checkout, self.export_sources_folder, excludes=("build",))
        for folder in ("cmake", "include", "src"):
            copy(self, "*", self._checkout / folder, Path(self.export_sources_folder, folder))

    def requirements(self) -> None:
        if self.options.with_io:
            self.requires("nlohmann_json/[>=3.10 <4]", visible=False)
            self.requires("meshoptimizer/[>=0.18]")

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.cache_variables["TWIXT_BUILD_IO"] = bool(self.options.with_io)
        toolchain.cache_variables["TWIXT_BUILD_APPS"] = False
        toolchain.cache_variables["BUILD_TESTING"] = False
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        package = Path(self.package_folder)
        copy(self, "LICENSE*", self.source_folder, package / "licenses")
        # Conan writes package files of its own.
        for folder in ("lib/cmake", "lib/pkgconfig", "share"):
            rmdir(self, package / folder)

    def package_info(self) -> None:
        core = self.cpp_info.components["core"]
        core.libs = ["twixt"]
        core.set_property("cmake_target_name", "twixt::twixt")
        core.set_property("pkg_config_name", "twixt")
        if self.settings.os in ("Linux", "FreeBSD"):
            core.system_libs = ["m"]
        if self.options.with_io:
            io = self.cpp_info.components["io"]
            io.libs = ["twixt_io"]
            io.requires = ["core", "meshoptimizer::meshoptimizer"]
            io.set_property("cmake_target_name", "twixt::io")
            io.set_property("pkg_config_name", "twixt-io")
        # The name for all components together would otherwise be the core's.
        self.cpp_info.set_property("cmake_target_name", "twixt::all")
        self.cpp_info.set_property("pkg_config_name", "twixt-all")
