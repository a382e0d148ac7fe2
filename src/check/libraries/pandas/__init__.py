"""pandas, as far as it leads to an array."""

from pandas._combining import concat, get_dummies
from pandas._frame import DataFrame
from pandas._reading import read_csv, read_excel, read_table
from pandas._series import Series
