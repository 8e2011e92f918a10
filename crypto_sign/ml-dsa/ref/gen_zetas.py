"""Print the reference's roots of unity: FIPS 204, appendix B.

It uses none of the helpers behind the tuned tables, so that a mistake there cannot cancel out.
"""

if __name__ == "__main__":
    for i in range(256):
        print(f"{pow(1753, int(f'{i:08b}'[::-1], 2), 8380417)},")
