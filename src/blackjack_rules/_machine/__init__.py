"""A ``Game`` as arrays, and one compiled loop that plays on to the next decision.

``building`` turns a game into a ``Machine``, and ``players`` turns a way of playing into a
``Player``. The ``loop`` deals to any number of tables. A player that has an answer for everything
is a simulation, and one that asks is an environment. ``dealing`` and ``judging`` are compiled into
the loop.
"""
