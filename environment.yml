# The whole product for conda users. In this folder: conda env create -f environment.yml
# Students get an environment.yml of their own from `logitlab handout`.
name: logitlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - babel
  - click
  - filelock
  - formulaic>=1.1
  - ipython
  - ipywidgets>=8
  - jinja2
  - jupyterlab>=4.2
  - matplotlib-base
  - nbclient
  - nbconvert
  - nbformat
  - nbgrader>=0.9.5
  - nh3
  - numpy>=2
  - openpyxl
  - pandas>=2.2
  - psutil
  - rich
  - scipy
  - pip
  # pip adds what conda-forge lacks: jupyterlab-slideshow and, on Linux, landlock and pyseccomp.
  # pyseccomp calls the system's libseccomp (Debian and Ubuntu: libseccomp2, which apt itself needs).
  - pip:
      - --editable .
