name: logitlab-student
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - babel
  - formulaic>=1.1
  - ipython
  - ipywidgets>=8
  - jupyterlab>=4.2
  - matplotlib-base
  - numpy>=2
  - pandas>=2.2
  - scipy
  - pip
  - pip:
      - .[lab]
