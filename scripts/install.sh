# Installs the packages and the denoiser that `./dev` needs. Sourced by it, with `root` set.
# shellcheck shell=bash disable=SC2154

install_packages() {
  local wanted=() missing=() line purpose package as_root=()
  for purpose in "$@"; do
    while read -ra line; do wanted+=("${line[@]:1}"); done < <(grep "^$purpose:" "$root/cmake/packages.txt")
  done
  if ! command -v apt-get >/dev/null; then
    [[ -f $root/build/build.ninja ]] || echo "This is not Debian or Ubuntu. Install your system's equivalents of: ${wanted[*]}" >&2
    return
  fi
  local installed
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
  for package in "${wanted[@]}"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2 || echo "Going on with the package lists as they are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Open Image Denoise is not in Debian. Without it, Backlot uses its own filter.
install_denoiser() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/backlot/oidn tool
  [[ -e $prefix/lib/libOpenImageDenoise.so.2 || -e $prefix.failed || -n ${BACKLOT_OIDN:-} ]] && return
  for tool in micromamba mamba conda; do
    command -v "$tool" >/dev/null || continue
    echo "Installing Open Image Denoise with $tool" >&2
    mkdir -p "$(dirname "$prefix")"
    if ! "$tool" create -y -q -p "$prefix" --override-channels -c conda-forge 'openimagedenoise=2' >"$prefix.log" 2>&1; then
      mv "$prefix.log" "$prefix.failed"
      echo "That failed, so the built-in filter will denoise. Delete $prefix.failed to try again." >&2
    fi
    return
  done
}

# Studio's page is built with Node. `purpose` is build, or test for the tools that test and lint it too.
install_studio() {
  local purpose=$1 wanted stamp=$root/studio/node_modules/.installed omit=()
  command -v npm >/dev/null || install_packages node
  wanted=$(sha256sum <"$root/studio/package-lock.json")
  [[ $(cat "$stamp" 2>/dev/null) =~ ^"$wanted"\ (test|"$purpose")$ ]] && return
  [[ $purpose == build ]] && omit=(--omit=dev)
  npm --prefix "$root/studio" ci --prefer-offline --no-audit --no-fund --loglevel=error "${omit[@]}" >&2 && echo "$wanted $purpose" >"$stamp"
}

install_for() {
  install_packages "$@"
  install_denoiser
}
