"""Builds the user's project of tests/packaging against the package, and runs it with the determinism check."""

from pathlib import Path

from conan import ConanFile
from conan.tools.build import can_run
from conan.tools.cmake import CMake, cmake_layout


class TwixtUser(ConanFile):
    settings = "os", "arch", "compiler", "build_type"
    generators = "CMakeDeps", "CMakeToolchain"

    def requirements(self) -> None:
        self.requires(self.tested_reference_str)

    def layout(self) -> None:
        cmake_layout(self)

    def build(self) -> None:
        checkout = Path(self.recipe_folder).parents[2]
        variables = {"WAY": "find_package", "CHECKOUT": checkout.as_posix(), "CHECKS": "determinism"}
        if self.dependencies["twixt"].options.with_io:
            variables["COMPONENTS"] = "io"
        cmake = CMake(self)
        cmake.configure(variables, build_script_folder=str(checkout / "tests/packaging/user"))
        cmake.build()

    def test(self) -> None:
        if can_run(self):
            CMake(self).ctest(["--output-on-failure", "--no-tests=error"])
