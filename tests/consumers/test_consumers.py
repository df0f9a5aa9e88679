"""Each way in which a user's project can get the headers."""

import shutil


def test_stock_headers_need_no_python_catch2_or_cuda(project, route):
    project.configure(**route, CMAKE_DISABLE_FIND_PACKAGE_Python3="ON")
    project.build()
    assert project.run_app() == "1.5 4\n"
    cache = (project.binary / "CMakeCache.txt").read_text()
    assert "Catch2_DIR" not in cache
    assert "CMAKE_CUDA_COMPILER" not in cache
    assert "No tests were found" in project.ctest(succeeds=False)


def test_a_copy_of_the_include_folder_is_enough(project, atomsmith):
    vendored = shutil.move(atomsmith.source / "generated/include", project.source / "third party")
    shutil.rmtree(atomsmith.source)
    project.compile_by_hand("stock.cpp", vendored)
    assert project.run_app() == "1.5 4\n"


def test_own_spec_needs_no_catch2(project, route):
    project.configure(**route, OWN_SPEC="ON")
    project.build()
    assert project.run_app() == "2 5\n"
    assert "Catch2_DIR" not in (project.binary / "CMakeCache.txt").read_text()


def test_own_tests_join_the_users_ctest(project, route, installed_catch2):
    project.configure(**route, OWN_SPEC="ON", WITH_TESTS="ON")
    assert "mine_host" in project.ctest("--show-only")
    # The routes differ only in where the generator is, so one of them pays for compiling the tests.
    if route["ROUTE"] == "find_package":
        project.build("mine_host")
        assert "Passed" in project.ctest("-R", "mine_host")


def test_a_bad_spec_stops_cmake_with_its_line(project, atomsmith):
    spec = project.source / "my spec.yaml"
    spec.write_text(spec.read_text().replace("i32", "i33"))
    output = project.configure(
        ROUTE="add_subdirectory", ATOMSMITH_SOURCE=atomsmith.source, OWN_SPEC="ON", succeeds=False
    )
    assert "my spec.yaml:5: " in output
