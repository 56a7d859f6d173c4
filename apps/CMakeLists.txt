# Only the libraries keep the names in their files apart.
set(CMAKE_UNITY_BUILD OFF)

add_subdirectory(common)
add_subdirectory(common/audio)
add_subdirectory(asteroids)
add_subdirectory(cli)
add_subdirectory(caplets)
add_subdirectory(gallery)
