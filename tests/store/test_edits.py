import json

from hypothesis import given, settings
from hypothesis import strategies as st

from store.files.edits import apply_edits, edits_between
from store.files.json_edits import json_edits

VALUES = st.recursive(
    st.none() | st.sampled_from(["", "é", '"', ", :"]) | st.integers(2, 4),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(VALUES, VALUES, st.sampled_from([None, 2, "\t"]))
def test_json_edits_give_the_new_value(old, new, indent):
    text = json.dumps(old, indent=indent)
    assert json.loads(apply_edits(text, json_edits(text, old, new))) == new


def test_json_edits_leave_the_rest_as_typed():
    text = '{\n\t"a": [1.50,   2],\n\t"b": {"c": "\\u00e9"}\n}'
    new = {"a": [1.5, 2, 3], "b": {"c": "é", "d": 4}}
    edited = apply_edits(text, json_edits(text, json.loads(text), new))
    assert edited == '{\n\t"a": [1.50,   2, 3],\n\t"b": {"c": "\\u00e9", "d": 4}\n}'
    assert apply_edits(edited, json_edits(edited, new, json.loads(text))) == text


@settings(derandomize=True, deadline=None)
@given(st.text("ab\n"), st.text("ab\n"))
def test_edits_between_two_texts(old, new):
    assert apply_edits(old, edits_between(old, new)) == new
