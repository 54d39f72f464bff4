#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twinray {

/// Words go to the left of their columns, and figures to the right.
enum class Align { left, right };

/// Cells of text, for the terminal, the page and LaTeX alike.
struct Table {
    std::string title;
    std::vector<Align> alignment = {};
    /// The first holds the headings.
    std::vector<std::vector<std::string>> rows = {};
    /// Each row's colour in the charts, if it has one.
    std::vector<std::string_view> colours = {};
};

template <class Item>
struct Column {
    std::string heading;
    std::function<std::string(const Item&)> cell;
    Align align = Align::right;
};

/// A row for each item. Columns that would be empty are left out.
template <class Item>
Table tabulate(std::string title, const std::vector<Item>& items,
               const std::vector<Column<Item>>& columns) {
    Table table{std::move(title)};
    table.rows.resize(items.size() + 1);
    for (const Column<Item>& column : columns) {
        const auto is_blank = [&](const Item& item) { return column.cell(item).empty(); };
        if (std::ranges::all_of(items, is_blank)) continue;
        table.alignment.push_back(column.align);
        table.rows[0].push_back(column.heading);
        for (std::size_t i = 0; i < items.size(); ++i)
            table.rows[i + 1].push_back(column.cell(items[i]));
    }
    return table;
}

}  // namespace twinray
