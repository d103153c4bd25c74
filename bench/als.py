"""Prints the CPU seconds that implicit's ALS takes on one thread to fit a log. Usage: python als.py LOG.csv"""

import csv
import sys
import time

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

with open(sys.argv[1], newline="") as file:
    rows = list(csv.DictReader(file))
users, items = (np.unique([row[column] for row in rows], return_inverse=True)[1] for column in ("user", "id"))
matrix = csr_matrix((np.ones(len(rows), np.float32), (users, items)))
with threadpool_limits(1):
    start = time.process_time()
    AlternatingLeastSquares(factors=128, num_threads=1, random_state=0).fit(matrix, show_progress=False)
    print(time.process_time() - start)
