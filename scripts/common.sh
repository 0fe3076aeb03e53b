# shellcheck shell=bash
# Shared by the scripts beside it: the packages that they need, and the build.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)

# shellcheck disable=SC2034
build_packages=(
  ca-certificates cmake g++ ninja-build
  glslang-dev glslang-tools spirv-tools # The CMake files of the libraries insist on their tools.
  libcereal-dev libcli11-dev libegl-dev libfmt-dev libgl-dev libglm-dev liblzma-dev libpugixml-dev
  libspirv-cross-c-shared-dev libstb-dev libtinyobjloader-dev libutfcpp-dev libxml2-dev libxxhash-dev rapidjson-dev
  zlib1g-dev
  libegl1 libegl-mesa0 libgl1-mesa-dri
)
# shellcheck disable=SC2034
test_packages=(chromium git libgmock-dev libgtest-dev librapidcheck-dev make neovim nlohmann-json3-dev procps
  python3-jsonschema)

# CMake names the missing libraries, but only if it can run. Where a tool is missing, this names both.
require_tools() {
  local tool entry missing=()
  for tool in cmake ninja "${CXX:-c++}"; do command -v "$tool" >/dev/null || missing+=("$tool"); done
  ((${#missing[@]} > 0)) || return 0
  for entry in cereal=cereal CLI11=CLI EGL=EGL/egl.h fmt=fmt GLM=glm libxml2=libxml2 OpenGL=GL/glext.h pugixml=pugixml.hpp \
    RapidJSON=rapidjson SPIRV-Cross=spirv_cross SPIRV-Tools=spirv-tools 'stb=stb*' tinyobjloader=tiny_obj_loader.h \
    'utfcpp=utf8*' xxHash=xxhash.h zlib=zlib.h; do
    compgen -G "/usr/include/${entry#*=}" >/dev/null || compgen -G "/usr/local/include/${entry#*=}" >/dev/null ||
      missing+=("${entry%=*}-devel")
  done
  echo "shadertool: to build, install these or their like: ${missing[*]}" >&2
  return 1
}

# Installs those of the named Debian packages that are missing. Other systems only learn what they lack.
install_missing() {
  command -v apt-get >/dev/null || {
    require_tools
    return
  }
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package} \n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed == *$'\n'"installed $package "* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "shadertool: installing with apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build PRESET TARGET [CMAKE_OPTION...]: shows the build's output only if it fails.
build() {
  local preset=$1 target=$2 folder=$root/build
  shift 2
  [[ $preset == release ]] || folder+=-$preset
  mkdir -p "$folder"
  (
    cd "$root" && flock 9 || exit
    [[ -x $folder/shadertool ]] || echo "shadertool: building in $folder, which takes a few minutes" >&2
    {
      if [[ ! -f $folder/build.ninja ]] || (($# > 0)); then cmake --preset "$preset" "$@" || exit; fi
      cmake --build "$folder" --target "$target"
    } >"$folder/build.log" 2>&1
  ) 9>"$folder/build.lock" && return
  grep -v '^\[' "$folder/build.log" >&2
  return 1
}
