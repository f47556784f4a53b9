DATA:
  - type: tabulated nk
    data: |
        0.4 1.5 1.9
        0.7 0.2 4.1
