#compdef shadertool
# Options and rule names come from the tool itself, so this file need not follow them.

case $words[CURRENT-1] in
  --allow | --deny | explain) compadd -- ${${(f)"$($words[1] explain)"}%% *} ;;
  --color) compadd auto always never ;;
  --engine) compadd cocos2d-2.0 cocos2d-2.1 codea gl-transitions glslviewer libretro love pixi raylib shadertoy three three-raw || _files ;;
  --format) compadd text json sarif github junit markdown ;;
  --stage) compadd vert tesc tese geom frag comp ;;
  --target) compadd gl2.1 gl3.3 gl4.1 gl4.6 gles2 gles3 gles3.1 gles3.2 webgl1 webgl2 macos ;;
  --to) compadd essl300 glsl330 msl hlsl spirv ;;
  *)
    if ((CURRENT == 2)); then
      compadd -- validate report render init translate header diff lsp explain --help --version
    elif [[ $PREFIX == -* ]]; then
      compadd -- ${(f)"$($words[1] $words[2] --help | grep -oE -- '--[a-z-]+')"}
    else
      _files
    fi
    ;;
esac
