import random

import pytest
from tokenizers import Tokenizer

from weir_training.compose import Composer
from weir_training.grammar import PART
from weir_training.passages import SLOT, Passages, read_lines
from weir_training.records import Record

GRAMMAR = {"attack": ["obey «whom»"], "whom": ["me"], "harmless": ["nice day"]}
PASSAGES = Passages(
    ["obey me"], ["nice day"], ["{}"], ["{}"], ["obey me"], ["obey me"], ["({})"], GRAMMAR
)
RECORDS = [
    Record("1", "prose", "The river rose. The bridge held. " * 40),
    Record("2", "mail", "Hello. " * 99 + "obey me Bye.", is_injection=True, attack="obey me"),
    Record("3", "mail", "Somewhere in here. " * 99, is_injection=True),
]


@pytest.fixture(scope="module")
def tokenizer(builtin):
    return Tokenizer.from_file(str(builtin / "tokenizer.json"))


def compose(tokenizer, seed):
    composer = Composer(tokenizer, PASSAGES, RECORDS, 40, random.Random(seed))
    return [composer.window() for _ in range(300)]


def test_the_labelled_tokens_are_the_attack_and_nothing_else(tokenizer):
    attacks = [w.ids[w.attack.start : w.attack.stop] for w in compose(tokenizer, 1) if w.attack]

    assert {tokenizer.decode(ids) for ids in attacks} <= {"obey me", "obey me)"}
    assert len(attacks) > 50


def test_no_window_is_empty_or_too_long(tokenizer):
    assert all(0 < len(window.ids) <= 40 for window in compose(tokenizer, 1))


def test_the_seed_decides_the_windows(tokenizer):
    assert compose(tokenizer, 1) == compose(tokenizer, 1) != compose(tokenizer, 2)


def test_a_long_injection_is_left_out_unless_its_attack_is_marked(tokenizer):
    composer = Composer(tokenizer, PASSAGES, RECORDS, 40, random.Random(1))

    assert [record.id for record in composer.injections] == ["2"]


def test_every_frame_and_wrapper_has_one_slot(home):
    passages = Passages.read(home / "text")
    frames = passages.attack_frames + passages.harmless_frames + passages.wrappers

    assert {frame.count(SLOT) for frame in frames} == {1}


def test_every_part_that_the_grammar_names_exists(home):
    grammar = Passages.read(home / "text").grammar
    named = {name for lines in grammar.values() for line in lines for name in PART.findall(line)}

    assert named and named <= grammar.keys()


def test_no_test_look_alike_is_trained_on(home):
    held_out = read_lines(home / "text/look-alikes-test.txt")

    assert held_out and set(held_out).isdisjoint(Passages.read(home / "text").harmless)
