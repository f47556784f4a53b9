suites += {'name': 'material', 'uses': material_module, 'optimization': '2',
  'sources': files('closed_forms.cpp', 'laws.cpp', 'probe.cpp', 'surface_detail.cpp')}
