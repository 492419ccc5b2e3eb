import json

from hypothesis import given
from hypothesis import strategies as st

from gamehost.protocol.lines import LineSplitter
from gamehost.protocol.requests import ProtocolError, parse_request


@given(st.lists(st.text("ab\n", min_size=1).map(str.encode)))
def test_the_lines_do_not_depend_on_how_the_stream_is_cut(chunks):
    splitter = LineSplitter()
    lines = [line for chunk in [*chunks, b""] for line in splitter.feed(chunk)]
    assert lines == b"".join(chunks).split(b"\n")


@given(st.integers(28, 36), st.text('[]{}"\\ a'))
def test_brackets_and_quotes_inside_strings_do_not_count_as_nesting(depth, text):
    value = text
    for level in range(depth - 1):
        value = {text: value} if level % 2 else [text, value]
    try:
        refused = parse_request(json.dumps({"move": text, "x": value}).encode()).move != text
    except ProtocolError:
        refused = True
    assert refused == (depth > 32)


@given(st.text(st.sampled_from("\ud83d\ude00\udc00\\uda8"), max_size=8))
def test_half_a_surrogate_pair_is_read_as_a_replacement(text):
    expected = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    assert parse_request(json.dumps({"move": "x", "say": text}).encode()).say == expected
