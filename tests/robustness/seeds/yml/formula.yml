DATA:
  - type: formula 2
    wavelength_range: 0.4 0.7
    coefficients: 0 1.04 0.006 0.23 0.02
  - type: tabulated k
    data: |
        0.4 1e-8
        0.7 2e-8
