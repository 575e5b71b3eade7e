import subprocess
import sys

import nbformat
import pytest
from nbconvert import HTMLExporter

import logitlab as lib
from logitlab.plots.picture import Picture
from logitlab.plots.style import canvas
from logitlab.widgets.explorer import Explorer, slider

ALT = 'A "rising" line <b>& nothing else'
ESCAPED_ALT = "A &quot;rising&quot; line &lt;b&gt;&amp; nothing else"


def rising_line(start=0.5):
    figure, ax = canvas()
    (line,) = ax.plot([0, 1], [0, 1])

    def update(height):
        line.set_ydata([0, height])
        return f"height < {height}"

    controls = {"height": slider("Height", 0, 1, start, 0.1)}
    return Explorer(figure, controls=controls, moving=[line], update=update, alt=ALT)


def test_a_redraw_leaves_no_trace_of_the_last_picture():
    moved = rising_line(start=0.2)
    first = moved.png
    moved.controls["height"].value = 0.9
    assert first != moved.png == rising_line(start=0.9).png
    assert "height &lt; 0.9" in moved.view.value


def test_alt_text_stays_text():
    assert f'<img alt="{ESCAPED_ALT}"' in Picture(canvas()[0], ALT)._repr_html_()


def test_a_widget_is_a_described_picture_in_a_static_page():
    output = nbformat.v4.new_output("display_data", rising_line()._repr_mimebundle_())
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    page = HTMLExporter(template_name="basic").from_notebook_node(notebook)[0]
    assert "line &lt;b&gt;&amp; nothing else" in page
    assert 'src="data:image/png;base64,' in page


def test_an_unknown_topic_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no_such_topic"):
        lib.plots.no_such_topic  # noqa: B018


def test_drawing_leaves_the_users_matplotlib_alone():
    script = (
        "import matplotlib, logitlab as lib\n"
        "matplotlib.rcParams['font.size'] = 31\n"
        "picture = lib.plots.lpm.variance()\n"
        "print(matplotlib.rcParams['font.size'], picture.figure.axes[0].xaxis.label.get_size())\n"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")
    assert printed.split() == ["31.0", "13.0"]
