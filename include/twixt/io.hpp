#pragma once

// Clips, glTF animations and files. Models, state machines and saved games bring the namespace twixt::rig
// with them, and so have headers of their own: <twixt/io/model.hpp>, <twixt/io/machine.hpp> and
// <twixt/io/state.hpp>.
//
// Clips and their player are in the namespace twixt, beside the rest of the library. What deals with files
// and text is in twixt::io, where its plain names clash with no game's.

#include <twixt/io/clip.hpp>
#include <twixt/io/file.hpp>
#include <twixt/io/gltf.hpp>
#include <twixt/io/player.hpp>
#include <twixt/io/report.hpp>
#include <twixt/io/time_text.hpp>
#include <twixt/io/watch.hpp>
