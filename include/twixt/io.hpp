#pragma once

// All of the target twixt::io but <twixt/io/model.hpp>, which brings the namespace twixt::rig with it.
// Clips and their player are in the namespace twixt, beside the rest of
// the library. What deals with files and text is in twixt::io, where its plain names clash with no game's.

#include <twixt/io/clip.hpp>
#include <twixt/io/file.hpp>
#include <twixt/io/gltf.hpp>
#include <twixt/io/player.hpp>
#include <twixt/io/report.hpp>
#include <twixt/io/time_text.hpp>
#include <twixt/io/watch.hpp>
