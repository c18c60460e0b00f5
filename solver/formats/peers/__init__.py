"""Other programs' formats and shuffles. They all play only Klondike."""
