import runpy
from pathlib import Path

import pygame
import pytest

SCRIPT = Path(__file__).parents[2] / "examples" / "arena.py"


@pytest.fixture
def example(headless):
    return runpy.run_path(SCRIPT)


def test_every_skill_strikes_targets(example):
    for skill in example["SKILLS"]:
        arena = example["Arena"](seed=0)
        arena.skill = skill
        arena.update(1 / 60, is_striking=True)
        arena.draw(pygame.Surface(example["SIZE"]), 60)
        assert 20 < arena.score < 1500


def test_the_beam_stops_at_a_wall(example):
    arena, wall = example["Arena"](seed=0), example["WALLS"][0]
    arena.skill, arena.aim = "Beam", pygame.Vector2(wall.center)
    assert wall.distance(arena.area().end) == pytest.approx(arena.area().radius)


def test_the_window_draws_until_it_is_closed(example):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_3))
    pygame.time.set_timer(pygame.QUIT, 200, loops=1)
    example["main"]()
    assert pygame.display.get_surface().get_at((420, 370)) == pygame.Color(example["INK"])
