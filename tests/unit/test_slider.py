import pytest
from matplotlib.figure import Figure

from utils import slider


def make(controls, start, text="fine"):
    figure = Figure(figsize=(2, 2))
    ax = figure.subplots()

    def draw(*values):
        ax.plot([0, 1], [0, 1])
        return text

    return slider(figure, draw, controls, start, text)._repr_mimebundle_()


def test_there_is_a_picture_for_readers_without_scripts():
    formats = make({"a": [1, 2]}, [2])
    assert formats["image/png"] in formats["text/html"]


def test_text_stays_text():
    text = '"><b>bold</b>'
    assert "<b>" not in make({text: [text]}, [text], text)["text/html"]


@pytest.mark.parametrize(
    ("controls", "start", "message"),
    [
        ({"a": [1], "b": [1], "c": [1]}, [1, 1, 1], "one or two"),
        ({"a": range(30), "b": range(30)}, [1, 1], "400 frames"),
        ({"a": [1, 2]}, [3], "start must"),
    ],
)
def test_bad_controls(controls, start, message):
    with pytest.raises(ValueError, match=message):
        make(controls, start)
