//! Which cells the map shows, and where.

use ratatui::layout::{Position, Rect};
use skyholm_core::{Area, Cell};

/// The window is a grid of tiles. Close up, a tile is one cell and two columns wide, which makes
/// it square. Zoomed out, it is one column and a block of cells.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    window: Rect,
    tile_columns: u16,
    /// The cells to a tile, across and down.
    block: (i32, i32),
    top_left: Cell,
}

impl Camera {
    pub fn close(window: Rect, centre: Cell) -> Self {
        Self { window, tile_columns: 2, block: (1, 1), top_left: centre }.centred()
    }

    /// Holds every cell within `reach` steps of the centre.
    pub fn wide(window: Rect, centre: Cell, reach: i32) -> Self {
        // The block that holds the centre may stick out to one side, hence the spare tile.
        let fit = |tiles: u16| (2 * reach as u32 + 1).div_ceil(u32::from(tiles.max(2) - 1)) as i32;
        let down = fit(window.height);
        let block = (fit(window.width).max((down + 1) / 2), down);
        Self { window, tile_columns: 1, block, top_left: centre }.centred()
    }

    /// Holds the whole of `area`, as large as it can.
    pub fn fitting(window: Rect, area: Area) -> Self {
        let (width, height) = (area.to.x - area.from.x + 1, area.to.y - area.from.y + 1);
        if 2 * width + 2 < window.width.into() && height + 1 < window.height.into() {
            return Self::close(window, area.centre());
        }
        let fit =
            |cells: i32, tiles: u16| (cells as u32).div_ceil(u32::from(tiles.max(3) - 2)) as i32;
        let down = fit(height, window.height);
        let block = (fit(width, window.width).max((down + 1) / 2), down);
        Self { window, tile_columns: 1, block, top_left: area.centre() }.centred()
    }

    /// The cells that are shown at this place on screen.
    pub fn block_at(self, place: Position) -> Option<Area> {
        let column = place.x.checked_sub(self.window.x)? / self.tile_columns;
        let tile = Cell::new(column.into(), place.y.checked_sub(self.window.y)?.into());
        self.window.contains(place).then(|| self.block_of(tile))
    }

    fn block_of(self, tile: Cell) -> Area {
        let (across, down) = self.block;
        let from = Cell::new(self.top_left.x + tile.x * across, self.top_left.y + tile.y * down);
        Area { from, to: Cell::new(from.x + across - 1, from.y + down - 1) }
    }

    fn centred(self) -> Self {
        let ((columns, rows), (across, down)) = (self.size(), self.block);
        let x = (self.top_left.x.div_euclid(across) - columns / 2) * across;
        let y = (self.top_left.y.div_euclid(down) - rows / 2) * down;
        Self { top_left: Cell::new(x, y), ..self }
    }

    /// Moves just far enough to hold `cell`, with a `margin` of tiles where there is room.
    pub fn holding(self, cell: Cell, margin: i32) -> Self {
        let shift = |tile: i32, tiles: i32| {
            let margin = margin.min((tiles - 1) / 2).max(0);
            tile - tile.clamp(margin, (tiles - 1 - margin).max(margin))
        };
        let ((column, row), (columns, rows)) = (self.tile_of(cell), self.size());
        let x = self.top_left.x + shift(column, columns) * self.block.0;
        let y = self.top_left.y + shift(row, rows) * self.block.1;
        Self { top_left: Cell::new(x, y), ..self }
    }

    pub fn is_close(self) -> bool {
        self.tile_columns == 2
    }

    pub fn corner(self) -> Cell {
        self.top_left
    }

    pub fn window(self) -> Rect {
        self.window
    }

    pub fn place(self, cell: Cell) -> Option<Position> {
        let ((column, row), (columns, rows)) = (self.tile_of(cell), self.size());
        ((0..columns).contains(&column) && (0..rows).contains(&row)).then(|| {
            let x = self.window.x + column as u16 * self.tile_columns;
            Position::new(x, self.window.y + row as u16)
        })
    }

    /// The last cell on screen on the way from `from` to `to`.
    pub fn edge_towards(self, from: Cell, to: Cell) -> Option<Cell> {
        let line = skyholm_core::terrain::Line::both(from, to)[0];
        line.between().filter(|cell| self.place(*cell).is_some()).last()
    }

    /// The cells of each tile.
    pub fn tiles(self) -> impl Iterator<Item = Area> {
        let (columns, rows) = self.size();
        let tiles = Area { from: Cell::new(0, 0), to: Cell::new(columns - 1, rows - 1) };
        tiles.cells().map(move |tile| self.block_of(tile))
    }

    fn size(self) -> (i32, i32) {
        ((self.window.width / self.tile_columns).into(), self.window.height.into())
    }

    fn tile_of(self, cell: Cell) -> (i32, i32) {
        let (x, y) = (cell.x - self.top_left.x, cell.y - self.top_left.y);
        (x.div_euclid(self.block.0), y.div_euclid(self.block.1))
    }
}
