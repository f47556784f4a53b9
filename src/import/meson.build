foreach format : ['mesh', 'pbrt', 'toml']
  subdir(format)
endforeach
