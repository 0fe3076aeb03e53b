# Options and rule names come from the tool itself, so this file need not follow them.
_shadertool() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  case $previous in
    --allow | --deny | explain) words=$("$1" explain | cut -d' ' -f1) ;;
    --color) words='auto always never' ;;
    --engine) words='cocos2d-2.0 cocos2d-2.1 codea gl-transitions glslviewer libretro love pixi raylib shadertoy three three-raw' ;;
    --format) words='text json sarif github junit markdown' ;;
    --stage) words='vert tesc tese geom frag comp' ;;
    --target) words='gl2.1 gl3.3 gl4.1 gl4.6 gles2 gles3 gles3.1 gles3.2 webgl1 webgl2 macos' ;;
    --to) words='essl300 glsl330 msl hlsl spirv' ;;
    *)
      if ((COMP_CWORD == 1)); then
        words='validate report render init translate header diff lsp explain --help --version'
      elif [[ $current == -* ]]; then
        words=$("$1" "${COMP_WORDS[1]}" --help | grep -oE -- '--[a-z-]+')
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _shadertool shadertool
