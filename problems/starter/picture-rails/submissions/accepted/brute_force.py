def rails_needed(widths, length, gap):
    if any(width > length for width in widths):
        return -1
    rails = []
    for width in widths:
        if rails and sum(rails[-1]) + width + gap * len(rails[-1]) <= length:
            rails[-1].append(width)
        else:
            rails.append([width])
    return len(rails)
