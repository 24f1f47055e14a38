"""The tables that a gang grows by: its house list, the goods on sale, and advancements."""
