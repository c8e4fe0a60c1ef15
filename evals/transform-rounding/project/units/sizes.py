def kilobytes(count):
    """A count of bytes as whole kilobytes of 1,000."""
    return f"{round(count / 1000)} kB"
