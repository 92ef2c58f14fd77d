"""Operations that take several steps, or span several sources."""
