"""Aim each kind of skill at thousands of moving targets. Needs pygame-ce.

Move with W, A, S and D, aim with the mouse, pick a skill with 1 to 6, and hold a button to strike.
"""

import numpy as np
import pygame

from roundel import Capsule, Circle, Polygon, Rect, Region, Ring, Sector, find_hits

SIZE = (1100, 700)
NIGHT, STONE, INK, GOLD = "#10141f", "#39435c", "#e8ecf5", "#ffc857"
TARGET_COLOURS = ("#4f86a8", "#ff6b57")  # missed, hit

# Each skill is drawn up for a player at the origin who faces +x.
SKILLS: dict[str, Region] = {
    "Cleave": Sector((0, 0), 260, (1, 0), 38, inner=36),
    "Blast": Circle((210, 0), 105),
    "Nova": Ring((0, 0), 130, 200),
    "Charge": Rect(24, -55, 330, 110),
    "Arrow": Polygon(
        [(30, -22), (200, -22), (170, -110), (360, 0), (170, 110), (200, 22), (30, 22)]
    ),
    "Beam": Capsule((0, 0), (900, 0), 14),  # stops at the first wall
}
WALLS = [
    Circle((860, 170), 60),
    Rect(130, 480, 210, 44).rotated(25),
    Polygon([(760, 470), (930, 440), (960, 600), (880, 530), (790, 590)]),
]


class Arena:
    def __init__(self, targets: int = 5000, seed: int | None = None) -> None:
        self.rng = np.random.default_rng(seed)
        self.places = self.rng.uniform((0, 0), SIZE, (targets, 2))
        self.speeds = self.rng.normal(0, 35, (targets, 2))
        self.radii = self.rng.integers(2, 5, targets)
        self.is_hit = np.zeros(targets, bool)
        self.player, self.aim = pygame.Vector2(420, 370), pygame.Vector2(800, 250)
        self.skill, self.score = "Cleave", 0
        self.font = pygame.Font(None, 26)
        self.sprites = [[dot(r, colour) for r in range(5)] for colour in TARGET_COLOURS]

    def area(self) -> Region:
        facing = self.aim - self.player or (1, 0)
        area = SKILLS[self.skill].rotated(facing, about=(0, 0)).moved(self.player)
        if isinstance(area, Capsule):
            times = [wall.sweep(area.start, area.end, area.radius) for wall in WALLS]
            reach = min((t for t in times if t is not None), default=1)
            return Capsule(area.start, self.player.lerp(area.end, reach), area.radius)
        return area

    def update(self, seconds: float, is_striking: bool) -> None:
        self.places = (self.places + self.speeds * seconds) % SIZE
        _, blocked = find_hits(WALLS, self.places, self.radii)
        self.respawn(blocked)
        self.is_hit = self.area().hits(self.places, self.radii)
        if is_striking:
            self.score += int(self.is_hit.sum())
            self.respawn(np.flatnonzero(self.is_hit))

    def respawn(self, which: np.ndarray) -> None:
        self.places[which] = self.rng.uniform((0, 0), SIZE, (len(which), 2))

    def draw(self, screen: pygame.Surface, frame_rate: float) -> None:
        screen.fill(NIGHT)
        rings = self.area().outline()
        for ring, colour in zip(rings, ["#33291f", NIGHT], strict=False):
            pygame.draw.polygon(screen, colour, ring)
        corners = (self.places - self.radii[:, None] - 1).tolist()
        looks = zip(self.is_hit.tolist(), self.radii.tolist(), corners, strict=True)
        screen.fblits([(self.sprites[hit][r], corner) for hit, r, corner in looks])
        for wall in WALLS:
            pygame.draw.polygon(screen, STONE, wall.outline()[0])
            pygame.draw.aalines(screen, "#7f8db0", True, wall.outline()[0])
        for ring in rings:
            pygame.draw.aalines(screen, GOLD, True, ring)
        pygame.draw.aacircle(screen, INK, self.player, 11)

        screen.fill("#090b12", (0, 0, SIZE[0], 42))
        for i, name in enumerate(SKILLS):
            colour = GOLD if name == self.skill else "#8e98b3"
            screen.blit(self.font.render(f"{i + 1}  {name}", True, colour), (18 + 104 * i, 12))
        status = f"{self.is_hit.sum():,} of {len(self.places):,} in reach     score {self.score:,}"
        text = self.font.render(f"{status}     {frame_rate:.0f} fps", True, INK)
        screen.blit(text, text.get_rect(topright=(SIZE[0] - 18, 12)))


def dot(radius: int, colour: str) -> pygame.Surface:
    surface = pygame.Surface((2 * radius + 3, 2 * radius + 3), pygame.SRCALPHA)
    pygame.draw.aacircle(surface, colour, (radius + 1, radius + 1), radius)
    return surface


def main() -> None:
    pygame.init()
    screen = pygame.display.set_mode(SIZE)
    pygame.display.set_caption("roundel arena: WASD to move, mouse to aim and strike")
    arena, clock = Arena(), pygame.Clock()
    while True:
        seconds = clock.tick(120) / 1000
        keys = pygame.key.get_pressed()
        walk = pygame.Vector2(
            keys[pygame.K_d] - keys[pygame.K_a], keys[pygame.K_s] - keys[pygame.K_w]
        )
        step = arena.player + walk * 260 * seconds
        if step in Rect(0, 42, SIZE[0], SIZE[1] - 42) and not any(w.hits(step, 16) for w in WALLS):
            arena.player = step
        arena.update(seconds, any(pygame.mouse.get_pressed()))
        arena.draw(screen, clock.get_fps())
        pygame.display.flip()
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.MOUSEMOTION:
                arena.aim = pygame.Vector2(event.pos)
            elif event.type == pygame.KEYDOWN and 0 <= event.key - pygame.K_1 < len(SKILLS):
                arena.skill = list(SKILLS)[event.key - pygame.K_1]


if __name__ == "__main__":
    main()
