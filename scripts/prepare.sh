# Sourced by the other scripts, once they have set $root. `prepare run` or `prepare dev` makes
# .venv and installs into it, unless what is there already matches the pins.

venv="$root/.venv"

fail() {
    echo "$1" >&2
    exit 1
}

is_new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1
}

find_python() {
    if [ -n "${PYTHON:-}" ]; then
        set -- "$PYTHON"
    else
        set -- python3 python3.14 python3.13 python3.12 python3.11 python
    fi
    for python in "$@"; do
        if is_new_enough "$python"; then return; fi
    done
    fail "Tallyhand needs Python 3.11 or newer: install it, or set PYTHON to its path."
}

make_venv() {
    find_python
    mkdir -p "$venv" 2>/dev/null && [ -w "$venv" ] ||
        fail "Cannot write to $venv: run this as the user who owns that folder."
    "$python" -m venv --clear "$venv" >/dev/null 2>&1 ||
        fail "Python's venv module is missing: install it (python3-venv on Debian and Ubuntu)."
}

prepare() {
    # The path counts, because a virtual environment stops working when it is moved.
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    stamp="$venv/installed-$1"
    if is_new_enough "$venv/bin/python" && [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
        return
    fi

    if ! { is_new_enough "$venv/bin/python" && grep -qsF "$venv/" "$venv/bin/pip"; }; then
        make_venv
    fi
    extras=""
    if [ "$1" = dev ]; then extras="[dev]"; fi
    echo "Installing Tallyhand's libraries into $venv. This takes a minute or two." >&2
    (cd "$root" && "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint constraints.txt --editable ".$extras" >&2) ||
        fail "The libraries could not be installed: see pip's message above, then try again."
    echo "$wanted" >"$stamp"
    echo "$wanted" >"$venv/installed-run"
}
